#pragma once

#include <skulk/level/detail/bake/bake_api.hpp>
#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/bake/bake_setup.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY Status validate(const BakeRequest& request) {
    return config_for(request).status();
}

SKULK_BOUNDARY std::unique_ptr<GraphTask> start_baking(std::unique_ptr<WorldAdapter> world,
                                                       BakeRequest request) {
    return make_bake_job(std::move(world), std::move(request));
}

SKULK_BOUNDARY Result<std::shared_ptr<Graph>>
bake(std::unique_ptr<WorldAdapter> world, BakeRequest request,
     FunctionRef<void(std::size_t, IndexedTask)> parallel_for) {
    const std::unique_ptr<BakeJob> job = make_bake_job(std::move(world), std::move(request));
    job->run_in_parallel(parallel_for);
    return job->result();
}

} // namespace skulk::detail::api
