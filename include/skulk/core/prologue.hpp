// Opens each public header that names `Status`, which Xlib defines as a macro. epilogue.hpp puts
// the host's macro back. They nest, so neither has an include guard.

#pragma push_macro("Status")
#undef Status
