#include "client/ui/state/fog.h"

bool fog_fit(Fog *fog, SDL_Renderer *renderer, int width) {
    int old_width = 0;
    SDL_QueryTexture(fog->stages[0], NULL, NULL, &old_width, NULL);
    for (int stage = 0; old_width != width && stage < FOG_STAGES; stage++) {
        SDL_DestroyTexture(fog->stages[stage]);
        fog->stages[stage] =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                              width >> stage, FOG_HEIGHT >> stage);
        SDL_SetTextureBlendMode(fog->stages[stage],
                                stage == FOG_STAGES - 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        SDL_SetTextureScaleMode(fog->stages[stage], SDL_ScaleModeLinear);
    }
    return fog->stages[0];
}

void fog_free(Fog *fog) {
    for (int stage = 0; stage < FOG_STAGES; stage++) {
        SDL_DestroyTexture(fog->stages[stage]);
    }
}
