// Small files, read and replaced whole. Paths are UTF-8 on every system, and a failure leaves its cause in `errno`.
#include "console.h"

enum { PATH_SIZE = 4096 };

/** Reads up to `most` bytes, and returns how many, or -1. */
long read_file(const char *path, void *bytes, size_t most);

/** After a crash or a power cut at any moment, the file is the old one or the new one. */
bool replace_file(const char *path, const void *bytes, size_t size);

int process_id(void);

bool same_disk(const struct console_disk *one, const struct console_disk *other);
