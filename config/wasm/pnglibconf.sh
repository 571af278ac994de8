#!/bin/sh
# Usage: pnglibconf.sh LIBPNG_FOLDER
# Prints libpng's configuration for WebAssembly: only what noisetile uses, and no setjmp.
set -eu

printf '#define PNG_%s_SUPPORTED\n' READ WRITE 16BIT READ_16BIT WRITE_16BIT SEQUENTIAL_READ \
    READ_INTERLACING READ_TRANSFORMS READ_EXPAND READ_EXPAND_16 READ_GRAY_TO_RGB READ_FILLER tRNS \
    READ_tRNS READ_INT_FUNCTIONS WRITE_INT_FUNCTIONS EASY_ACCESS USER_LIMITS SET_USER_LIMITS \
    SET_UNKNOWN_CHUNKS HANDLE_AS_UNKNOWN ERROR_TEXT WARNINGS BENIGN_ERRORS BENIGN_READ_ERRORS
echo 'void nt_png_abort(void); /* in src/wasm/package/instance.js */'
echo '#define PNG_ABORT nt_png_abort'
grep -v _SUPPORTED "$1/scripts/pnglibconf.h.prebuilt"
