#pragma once

// All of skulk. Each of these can also be included alone.

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/search_party.hpp>
#include <skulk/agents/spot_picker.hpp>
#include <skulk/agents/tactics.hpp>
#include <skulk/debug/draw_agents.hpp>
#include <skulk/debug/draw_level.hpp>
#include <skulk/debug/draw_maps.hpp>
#include <skulk/debug/draw_tactics.hpp>
#include <skulk/debug/world_checker.hpp>
#include <skulk/level/bake.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>
#include <skulk/level/waypoints.hpp>
#include <skulk/maps/belief_map.hpp>
#include <skulk/maps/heat_map.hpp>
#include <skulk/maps/influence_map.hpp>
#include <skulk/world/grid_world.hpp>
