#include_next <string.h>

#define strerror_r(number, buffer, size) ((void)(buffer), strerror(number)) /* GNU's form */
#define rawmemchr(bytes, byte) memchr(bytes, byte, __PTRDIFF_MAX__)
