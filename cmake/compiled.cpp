// The one source of skulk::compiled.

#include <skulk/impl.hpp>
