// A libretro frontend for tests, built on libretro's own header: frontend CORE STEP…
// A step is a file to load, which ends in .srm or .state, or FRAMES:BUTTONS, which holds those joypad bits that long,
// or "reset". Then it writes out.state, out.srm, out.pixels and out.samples. It exits with 3 if the core refuses a
// state. The core's messages go to the standard output, its saves folder is this one, and $OPTION is its option.
#include <dlfcn.h>
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORE(name) ((__typeof__(name) *)dlsym(core, #name))

static int buttons;
static FILE *samples;
static char bytes[1 << 18];

static void write_file(const char *name, const void *content, size_t size) {
  FILE *file = fopen(name, "wb");
  fwrite(content, 1, size, file);
  fclose(file);
}

static bool environment(unsigned command, void *data) {
  if (command == RETRO_ENVIRONMENT_SET_MESSAGE) puts(((struct retro_message *)data)->msg);
  if (command == RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY) *(const char **)data = ".";
  if (command == RETRO_ENVIRONMENT_GET_VARIABLE) ((struct retro_variable *)data)->value = getenv("OPTION");
  return command != RETRO_ENVIRONMENT_SET_PIXEL_FORMAT || *(int *)data == RETRO_PIXEL_FORMAT_RGB565;
}

static void show(const void *pixels, unsigned width, unsigned height, size_t pitch) {
  write_file("out.pixels", pixels, height * pitch);
}

static size_t play(const int16_t *pairs, size_t count) { return fwrite(pairs, 4, count, samples); }

static void poll_input(void) {}

static int16_t read_input(unsigned port, unsigned device, unsigned index, unsigned id) {
  return port == 0 && device == RETRO_DEVICE_JOYPAD && (buttons >> id & 1);
}

int main(int count, char **args) {
  void *core = dlopen(args[1], RTLD_NOW);
  samples = fopen("out.samples", "wb");
  CORE(retro_set_environment)(environment);
  CORE(retro_set_video_refresh)(show);
  CORE(retro_set_audio_sample_batch)(play);
  CORE(retro_set_input_poll)(poll_input);
  CORE(retro_set_input_state)(read_input);
  CORE(retro_init)();
  if (!CORE(retro_load_game)(NULL)) return 2;

  void *save = CORE(retro_get_memory_data)(RETRO_MEMORY_SAVE_RAM);
  for (int at = 2, frames; at < count; at++) {
    if (sscanf(args[at], "%d:%d", &frames, &buttons) == 2) {
      while (frames-- > 0) CORE(retro_run)();
    } else if (strcmp(args[at], "reset") == 0) {
      CORE(retro_reset)();
    } else {
      size_t size = fread(bytes, 1, sizeof bytes, fopen(args[at], "rb"));
      if (strstr(args[at], ".srm")) memcpy(save, bytes, size);
      else if (!CORE(retro_unserialize)(bytes, size)) return 3;
    }
  }

  size_t size = CORE(retro_serialize_size)();
  if (CORE(retro_serialize)(bytes, size)) write_file("out.state", bytes, size);
  write_file("out.srm", save, CORE(retro_get_memory_size)(RETRO_MEMORY_SAVE_RAM));
}
