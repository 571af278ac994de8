/* Files, read or written whole. */
#ifndef NOISETILE_BASE_FILE_H
#define NOISETILE_BASE_FILE_H

#include "error.h"
#include "text.h"

/* Reads a whole file of at most `limit` bytes. A NUL follows the bytes. */
bool nt_read_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error);

/* The same, but it refuses a pipe or a device, which could hang it. Its failures do not name the
 * file. */
bool nt_read_regular_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error);

/* Even after a crash, `path` has all of its old contents or all of the new. It keeps its
 * permissions, and is refused if they forbid writing. One thread at a time may call this. Its
 * failures do not name the file. */
bool nt_replace_file(const char *path, nt_text contents, nt_error *error);

/* Reads the two whole numbers that start a file, as the kernel's files have them. One that is
 * missing or a word reads as 0. False if the file cannot be opened. */
bool nt_read_file_numbers(const char *path, double numbers[2]);

/* In WebAssembly, each symbol needs a section and a size. */
#ifdef __wasm__
#define NT_EMBEDDING(name, bytes)                                                          \
    ".section .rodata." name ",\"\",@\n" bytes ".size " name ", . - " name "\n.size " name \
    "_end, 1\n"
#else
#define NT_EMBEDDING(name, bytes) ".pushsection .rodata\n" bytes ".popsection"
#endif

/* Defines `name` and `name_end` around the bytes of a file, which a NUL follows. The path is from
 * the project's root; the object's make rule must depend on it. */
#define NT_EMBED(name, path)                                                                   \
    __asm__(NT_EMBEDDING(#name, #name ": .incbin \"" path "\"\n" #name "_end: .byte 0\n"));    \
    extern const char name[] __attribute__((visibility("hidden"))), /* NOLINT: a declarator */ \
        name##_end[] __attribute__((visibility("hidden")))

#endif
