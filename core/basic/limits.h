// What a program may use. Each limit gives an error that names it; docs/basic.md lists them.
#pragma once

enum {
    MEBIBYTE = 1 << 20,
    SOURCE_SIZE_LIMIT = 64 * MEBIBYTE,        // all files together, and again for the strings that constants build
    DATA_STRINGS_SIZE_LIMIT = 512 * MEBIBYTE, // besides: a string that opens a line of Data costs little to compile
    NAME_LENGTH_LIMIT = 255,
    INCLUDE_DEPTH_LIMIT = 100,
    // These two bound the compiler's recursion, so that it fits the C stack.
    NESTING_LIMIT = 500,
    EXPRESSION_HEIGHT_LIMIT = 2000,
    DIMENSION_LIMIT = 16,
    PARAMETER_LIMIT = 255, // every call holds all the defaults
    WARNING_LIMIT = 100,

    CALL_DEPTH_LIMIT = 1000000,
    SAVED_VARIABLE_LIMIT = 32 * MEBIBYTE, // of all the calls that a recursion has suspended
    STRING_LENGTH_LIMIT = 256 * MEBIBYTE,
    HEAP_SIZE_LIMIT = 1024 * MEBIBYTE, // strings, arrays and objects together
    ELEMENT_LIMIT = 100000000,
};
