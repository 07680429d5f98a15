/* Stands in for libFuzzer: gives the target each line of a file. */
#include "tests/fuzz/fuzzer.h"

int main(int count, char **arguments) {
    g_autofree char *seeds = NULL;
    if (count != 2 || !g_file_get_contents(arguments[1], &seeds, NULL, NULL)) {
        return 2;
    }
    g_auto(GStrv) lines = g_strsplit(seeds, "\n", -1);
    for (char **line = lines; *line; line++) {
        LLVMFuzzerTestOneInput((const uint8_t *)*line, strlen(*line));
    }
    return 0;
}
