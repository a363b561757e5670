// Closes what prologue.hpp opened.

#pragma pop_macro("Status")
