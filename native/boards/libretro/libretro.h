// The part of the libretro interface, version 1, that this core uses.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define RETRO_API __declspec(dllexport)
#else
#define RETRO_API __attribute__((visibility("default")))
#endif

enum { RETRO_SET_MESSAGE = 6, RETRO_SET_PIXEL_FORMAT = 10, RETRO_SET_INPUT_DESCRIPTORS = 11 };
enum { RETRO_GET_VARIABLE = 15, RETRO_SET_VARIABLES, RETRO_GET_VARIABLE_UPDATE, RETRO_SET_SUPPORT_NO_GAME };
enum { RETRO_GET_SAVE_DIRECTORY = 31 };
enum { RETRO_RGB565 = 2 };
enum { RETRO_NTSC = 0 };
enum { RETRO_SAVE_RAM = 0, RETRO_SYSTEM_RAM = 2 };
enum { RETRO_JOYPAD = 1, RETRO_MOUSE = 2, RETRO_POINTER = 6 };
enum { RETRO_B = 0, RETRO_SELECT = 2, RETRO_UP = 4, RETRO_DOWN, RETRO_LEFT, RETRO_RIGHT, RETRO_A };
enum { RETRO_MOUSE_RIGHT = 3, RETRO_MOUSE_MIDDLE = 6 };
enum { RETRO_POINTER_X, RETRO_POINTER_Y, RETRO_POINTER_PRESSED };

typedef bool retro_environment(unsigned command, void *data);
typedef void retro_video_refresh(const void *pixels, unsigned width, unsigned height, size_t pitch);
typedef size_t retro_audio_batch(const int16_t *samples, size_t pairs);
typedef void retro_input_poll(void);
typedef int16_t retro_input_state(unsigned port, unsigned device, unsigned index, unsigned id);

struct retro_system_info {
  const char *name, *version, *extensions;
  bool needs_path, keeps_archives;
};

struct retro_av_info {
  struct {
    unsigned width, height, max_width, max_height;
    float aspect_ratio;
  } geometry;
  struct {
    double frame_rate, sample_rate;
  } timing;
};

struct retro_message {
  const char *text;
  unsigned frames;
};

struct retro_variable {
  const char *key, *value;
};

struct retro_input_descriptor {
  unsigned port, device, index, id;
  const char *description;
};
