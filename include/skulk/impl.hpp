#pragma once

// The cores, for a game that compiles them once: define SKULK_SEPARATE_COMPILATION everywhere, and
// include this in one file. Without that macro skulk is header-only, and this adds nothing.

#include <skulk/core/prologue.hpp>

#include <skulk/agents/detail/hide/hide_api_impl.hpp>
#include <skulk/agents/detail/search/party_api_impl.hpp>
#include <skulk/agents/detail/spots/spot_api_impl.hpp>
#include <skulk/agents/detail/tactics/tactics_api_impl.hpp>
#include <skulk/debug/detail/checker_api_impl.hpp>
#include <skulk/debug/detail/draw_api_impl.hpp>
#include <skulk/level/detail/bake/bake_api_impl.hpp>
#include <skulk/level/detail/graph/level_api_impl.hpp>
#include <skulk/level/detail/passages/passages_api_impl.hpp>
#include <skulk/level/detail/path/path_api_impl.hpp>
#include <skulk/level/detail/save/save_api_impl.hpp>
#include <skulk/level/detail/sight/classifier_api_impl.hpp>
#include <skulk/maps/detail/belief/belief_api_impl.hpp>
#include <skulk/maps/detail/heat/heat_api_impl.hpp>
#include <skulk/maps/detail/influence/influence_api_impl.hpp>

#ifdef SKULK_SEPARATE_COMPILATION
namespace skulk::detail::api {

template std::shared_ptr<Belief> clone(const Belief&);
template std::shared_ptr<Commander> clone(const Commander&);
template std::shared_ptr<Heat> clone(const Heat&);
template std::shared_ptr<HideMemory> clone(const HideMemory&);
template std::shared_ptr<Influence> clone(const Influence&);
template std::shared_ptr<Party> clone(const Party&);
template std::shared_ptr<Paths> clone(const Paths&);
template std::shared_ptr<SpotQuery> clone(const SpotQuery&);

template std::vector<std::byte> save(const Belief&);
template std::vector<std::byte> save(const Commander&);
template std::vector<std::byte> save(const Exposure&);
template std::vector<std::byte> save(const Heat&);
template std::vector<std::byte> save(const HideMemory&);
template std::vector<std::byte> save(const Influence&);
template std::vector<std::byte> save(const Party&);

template Status load(Belief&, std::span<const std::byte>);
template Status load(Commander&, std::span<const std::byte>);
template Status load(Exposure&, std::span<const std::byte>);
template Status load(Heat&, std::span<const std::byte>);
template Status load(HideMemory&, std::span<const std::byte>);
template Status load(Influence&, std::span<const std::byte>);
template Status load(Party&, std::span<const std::byte>);

} // namespace skulk::detail::api
#endif

#include <skulk/core/epilogue.hpp>
