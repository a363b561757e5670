// Macros that the headers of Windows, Unreal, Xlib and Qt define. Included again, it checks that
// they survived.

#ifndef SKULK_TEST_HOST_MACROS
#define SKULK_TEST_HOST_MACROS
#elif !defined(min) || !defined(max) || !defined(near) || !defined(far) || !defined(small) ||      \
    !defined(interface) || !defined(check) || !defined(verify) || !defined(ensure) ||              \
    !defined(likely) || !defined(unlikely) || !defined(PI) || !defined(TEXT) ||                    \
    !defined(Status) || !defined(Bool) || !defined(None) || !defined(True) || !defined(False) ||   \
    !defined(Success) || !defined(Always) || !defined(Above) || !defined(Below) ||                 \
    !defined(Opposite) || !defined(Complex) || !defined(Convex) || !defined(Unsorted) ||           \
    !defined(Expose) || !defined(CurrentTime) || !defined(BadValue) || !defined(emit) ||           \
    !defined(signals) || !defined(slots) || !defined(foreach) || !defined(forever)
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

// Xlib
#define Status @
#define Bool @
#define None @
#define True @
#define False @
#define Success @
#define Always @
#define Above @
#define Below @
#define Opposite @
#define Complex @
#define Convex @
#define Unsorted @
#define Expose @
#define CurrentTime @
#define BadValue @

// Qt
#define emit @
#define signals @
#define slots @
#define foreach(...) @
#define forever @
