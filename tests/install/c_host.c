/* A host in plain C99. */
#include <attngen/c_api.h>
#include <stdio.h>

int main(void) {
  const char* spec = "op=merge heads=2 head_dim=16";
  attngen_kernel* kernel = NULL;
  if (attngen_precompile(&spec, 1, "h100") != ATTNGEN_OK ||
      attngen_get_kernel(spec, ATTNGEN_FLAG_STRICT | ATTNGEN_FLAG_SIMULATOR, &kernel) !=
          ATTNGEN_OK) {
    fprintf(stderr, "%s\n", attngen_last_error());
    return 1;
  }
  attngen_release_kernel(kernel);
  printf("attngen %s\n", attngen_version());
  return 0;
}
