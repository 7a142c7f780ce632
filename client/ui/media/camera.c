#include "client/ui/media/camera.h"

#define USUAL_UNITS_HIGH 20.0f
#define OVERHANG 0.15f // of the window, that may be beyond the map
#define ZOOM_A_CLICK 1.15f
#define SETTLE_SPEED 0.6f // units of shaking lost in a second
#define FOLLOW_SECONDS 0.25f
#define FOLLOW_JUMP 30.0f // farther than this, gliding would only make the player wait

enum {
    MOST_CLICKS_OUT = 6,
    MOST_CLICKS_IN = 9
};

// Along one axis. A map that fits is in the middle.
static float over_map(float wanted, float extent, float window) {
    float least = float_min((0.5f - OVERHANG) * window, extent / 2);
    return float_clamp(wanted, least, extent - least);
}

static Vec2 nearest_centre(const Camera *camera, Vec2 wanted) {
    Vec2 window = vec2_scale(camera->size, 1 / camera->pixels_per_unit);
    return vec2(over_map(wanted.x, camera->extent.x, window.x),
                over_map(wanted.y, camera->extent.y, window.y));
}

void camera_resize(Camera *camera, Vec2 size) {
    camera->size = size;
    camera->pixels_per_unit =
        float_max(size.y, 1) / USUAL_UNITS_HIGH * powf(ZOOM_A_CLICK, (float)camera->zoom);
    camera->centre = nearest_centre(camera, camera->centre);
}

void camera_zoom(Camera *camera, int clicks) {
    camera->zoom = int_clamp(camera->zoom + clicks, -MOST_CLICKS_OUT, MOST_CLICKS_IN);
    camera_resize(camera, camera->size);
}

void camera_look_at(Camera *camera, Vec2 point) {
    camera->centre = nearest_centre(camera, point);
    camera->is_free = camera->placed = true;
}

void camera_pan(Camera *camera, Vec2 pixels) {
    camera_look_at(camera, vec2_along(camera->centre, pixels, 1 / camera->pixels_per_unit));
}

void camera_follow(Camera *camera, Vec2 subject, float seconds) {
    camera->subject = subject;
    if (camera->is_free) {
        return;
    }
    subject = nearest_centre(camera, subject);
    bool glides = camera->placed && vec2_within(camera->centre, subject, FOLLOW_JUMP);
    camera->centre =
        glides ? vec2_lerp(subject, camera->centre, expf(-seconds / FOLLOW_SECONDS)) : subject;
    camera->placed = true;
}

void camera_begin_map(Camera *camera, Vec2 extent) {
    camera->extent = extent;
    camera->placed = camera->is_free = false;
}

void camera_shake(Camera *camera, float units) {
    camera->shaking = float_max(camera->shaking, units);
}

void camera_settle(Camera *camera, float seconds) {
    camera->shaking = float_max(0, camera->shaking - SETTLE_SPEED * seconds);
    camera->jolt = vec2_scale(vec2(sinf(130 * camera->shaking), cosf(170 * camera->shaking)),
                              camera->shaking * camera->pixels_per_unit);
}
