// Macros that Windows' and Unreal's headers define. Included again, it checks that they survived.

#ifndef SKULK_TEST_HOST_MACROS
#define SKULK_TEST_HOST_MACROS
#elif !defined(min) || !defined(max) || !defined(near) || !defined(far) || !defined(small) ||      \
    !defined(interface) || !defined(check) || !defined(verify) || !defined(ensure) ||              \
    !defined(likely) || !defined(unlikely) || !defined(PI) || !defined(TEXT)
#error A header has removed a macro of the host
#endif

// Any use of these fails to compile, even where the real macro would quietly change its meaning.
#define min(...) @
#define max(...) @
#define near @
#define far @
#define small @
#define interface @
#define check(...) @
#define verify(...) @
#define ensure(...) @
#define likely(...) @
#define unlikely(...) @
#define PI @
#define TEXT(...) @
