// Sends a cartridge's drawing calls straight to the video core. The functions of wiring/imports.c only pass their
// arguments on, but this processor has no tail calls, and many games make a call for each pixel.
#include "video.h"

extern w2c_video video;

#define w2c_env_blit(env, ...) w2c_video_blit(&video, __VA_ARGS__)
#define w2c_env_blitSub(env, ...) w2c_video_blitSub(&video, __VA_ARGS__)
#define w2c_env_line(env, ...) w2c_video_line(&video, __VA_ARGS__)
#define w2c_env_hline(env, ...) w2c_video_hline(&video, __VA_ARGS__)
#define w2c_env_vline(env, ...) w2c_video_vline(&video, __VA_ARGS__)
#define w2c_env_oval(env, ...) w2c_video_oval(&video, __VA_ARGS__)
#define w2c_env_rect(env, ...) w2c_video_rect(&video, __VA_ARGS__)
#define w2c_env_text(env, ...) w2c_video_text(&video, __VA_ARGS__)
#define w2c_env_textUtf8(env, ...) w2c_video_textUtf8(&video, __VA_ARGS__)
#define w2c_env_textUtf16(env, ...) w2c_video_textUtf16(&video, __VA_ARGS__)
