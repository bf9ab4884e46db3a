# CTest reads this before any test runs. Tests must not use, or change, the user's kernel cache.
set(ENV{ATTNGEN_CACHE_DIR} none)
unset(ENV{ATTNGEN_CACHE_MAX_SIZE})
unset(ENV{ATTNGEN_STRICT})
unset(ENV{ATTNGEN_TUNING_FILE})
