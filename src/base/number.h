/* Numbers as text. */
#ifndef NOISETILE_BASE_NUMBER_H
#define NOISETILE_BASE_NUMBER_H

#include "text.h"

enum { NT_NUMBER_SIZE = 32 };

/* Reads a finite decimal number, with spaces around it or not. -0 reads as 0. */
bool nt_number_parse(nt_text text, double *number);

/* The shortest text that reads back as the same finite number. Returns `out`. */
const char *nt_number_format(double number, char out[NT_NUMBER_SIZE]);

/* The same, lasting to the end of the enclosing block. */
#define NT_NUMBER(number) nt_number_format(number, (char[NT_NUMBER_SIZE]){0})

#endif
