// Finds SDL2 on this device.
#include "desktop.h"

#ifdef _WIN32
#include <windows.h>
#undef CreateWindow
#define open_library(name) (void *)LoadLibraryA(name)
#define find_function(library, name) (void *)GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define open_library(name) dlopen(name, RTLD_NOW)
#define find_function dlsym
#endif

#if defined(_WIN32)
#define LIBRARY "SDL2.dll"
#elif defined(__APPLE__)
#define LIBRARY "libSDL2-2.0.0.dylib"
#else
#define LIBRARY "libSDL2-2.0.so.0"
#endif

struct sdl sdl;

void load_sdl(void) {
  void *library = open_library(LIBRARY);
  if (!library) fail("cannot load " LIBRARY, "install SDL2 (on Debian or Ubuntu: apt-get install libsdl2-2.0-0)");
#define FIND(name) \
  if (!(sdl.name = find_function(library, "SDL_" #name))) fail("this SDL2 is too old", "it lacks SDL_" #name);
  EACH_SDL_FUNCTION(FIND)
}
