// Which part of the world the window shows.
#pragma once

#include "common/base/vec2.h"

// Zeroed is ready, and jumps to the first point that it is told to follow.
typedef struct Camera {
    Vec2 centre; // in units
    Vec2 size;   // of the window, in pixels
    Vec2 extent; // of the map
    int zoom;    // wheel clicks in from the usual
    float pixels_per_unit;
    Vec2 subject;  // what it was last told to follow
    float shaking; // how hard, in units
    Vec2 jolt;     // what that moves the picture by, in pixels; the pointer takes no notice
    bool placed;
    bool is_free; // the player has panned away, and it follows nobody
} Camera;

void camera_resize(Camera *camera, Vec2 size);
void camera_zoom(Camera *camera, int clicks);
// It shows only so much beyond the map as lets its corners come out from under the panels.
void camera_look_at(Camera *camera, Vec2 point);
void camera_pan(Camera *camera, Vec2 pixels);

// It moves only if it is not free.
void camera_follow(Camera *camera, Vec2 subject, float seconds);

// For a new map: it jumps to the next subject.
void camera_begin_map(Camera *camera, Vec2 extent);

void camera_shake(Camera *camera, float units);

// Once a frame.
void camera_settle(Camera *camera, float seconds);

static inline Vec2 camera_to_pixels(const Camera *camera, Vec2 point) {
    return vec2_along(vec2_along(camera->jolt, camera->size, 0.5f), vec2_sub(point, camera->centre),
                      camera->pixels_per_unit);
}

static inline Vec2 camera_to_world(const Camera *camera, Vec2 pixel) {
    return vec2_along(camera->centre, vec2_along(pixel, camera->size, -0.5f),
                      1 / camera->pixels_per_unit);
}

static inline bool camera_shows(const Camera *camera, Vec2 point, float margin) {
    Vec2 half = vec2_scale(camera->size, 0.5f / camera->pixels_per_unit);
    return fabsf(point.x - camera->centre.x) <= half.x + margin &&
           fabsf(point.y - camera->centre.y) <= half.y + margin;
}
