/* libtiff's configuration for WebAssembly, as both tiffconf.h and tif_config.h. */
#include <inttypes.h>
#include <stddef.h>

#define HAVE_ASSERT_H 1
#define HAVE_FCNTL_H 1
#define HAVE_IEEEFP 1
#define HAVE_UNISTD_H 1
#define HOST_BIGENDIAN 0
#define HOST_FILLORDER FILLORDER_LSB2MSB
#define SIZEOF_SIZE_T 4
#define STRIPCHOP_DEFAULT TIFF_STRIPCHOP
#define TIFF_MAX_DIR_COUNT 1048576
#define TIFF_SIZE_FORMAT "zu"
#define TIFF_SSIZE_FORMAT PRId32
#define TIFF_SSIZE_T int32_t

#define LIBDEFLATE_SUPPORT 1
#define LZW_SUPPORT 1
#define PACKBITS_SUPPORT 1
#define ZIP_SUPPORT 1
