#include "client/core/art/asset.h"

#include "common/net/keys.h"
#include "protocol/codec/art_pack.h"

// The list's totals were checked by what it said of each file, so that is all that a file may take.
static bool decode(const ArtFile *file, Bytes contents, Asset *asset, Error *error) {
    if (file->kind == ART_IMAGE) {
        Bitmap *image = &asset->image;
        return bitmap_decode(contents, MAX_IMAGE_SIDE, file->width * file->height, image, error) &&
               ((image->width == (int)file->width && image->height == (int)file->height) ||
                FAIL(error, "an image is not of the size that its list says"));
    }
    if (file->kind == ART_SOUND) {
        return wave_decode(contents, (int)file->width, &asset->sound, error);
    }
    if (!art_unpack(contents, &asset->list, error)) {
        return false;
    }
    asset->index = art_index_make(&asset->list);
    return true;
}

bool asset_decode(const ArtFile *file, Bytes contents, Asset *asset, Error *error) {
    *asset = (Asset){0};
    Digest digest = digest_of(contents);
    bool ok = (digest_equal(&digest, &file->digest) ||
               FAIL(error, "a file is not the one that was asked for")) &&
              decode(file, contents, asset, error);
    if (!ok) {
        asset_free(asset);
    }
    return ok;
}

void asset_free(Asset *asset) {
    FREE_ALL(asset->image.rgba, asset->sound.samples);
    art_list_free(&asset->list);
    art_index_free(&asset->index);
    *asset = (Asset){0};
}
