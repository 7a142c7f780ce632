#include "common/base/rng.h"
#include "protocol/codec/json_out.h"
#include "tests/support/check.h"

static const char *finish(Buffer *out) {
    out_close(out, '\0');
    out->size = 0;
    return (const char *)out->bytes;
}

TEST(values_are_written_briefly) {
    Buffer out = {0};
    out_open(&out, NULL, '{');
    out_int(&out, "least", INT64_MIN);
    out_int(&out, "ten", 10);
    out_point(&out, "at", vec2(0.1f, -12.015625f));
    out_real(&out, "whole", 100);
    out_real(&out, "third", 1e-4f / 3);
    out_bool(&out, "no", false);
    out_text(&out, "none", NULL);
    out_text(&out, "said", "\"é\"");
    out_close(&out, '}');
    assert_string_equal(finish(&out),
                        "{\"least\":-9223372036854775808,\"ten\":10,\"at\":[0.1,-12.015625],"
                        "\"whole\":100.0,\"third\":0.0000333333337,\"no\":false,\"none\":null,"
                        "\"said\":\"\\\"é\\\"\"}");
    buffer_free(&out);
}

TEST(every_real_and_text_of_any_length_reads_back) {
    Rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        Buffer out = {0};
        float real = ldexpf(rng_between(&rng, -1, 1), rng_below(&rng, 60) - 25);
        char text[200] = "";
        memset(text, 'a', (size_t)i % sizeof text);
        out_open(&out, NULL, '[');
        out_text(&out, NULL, text);
        out_real(&out, NULL, real);
        out_close(&out, ']');
        json_t *read = json_loads(finish(&out), 0, NULL);
        CHECK((float)json_real_value(json_array_get(read, 1)) == real, "%s", out.bytes);
        assert_string_equal(json_string_value(json_array_get(read, 0)), text);
        json_decref(read);
        buffer_free(&out);
    }
}

RUN_TESTS(CASE(values_are_written_briefly), CASE(every_real_and_text_of_any_length_reads_back))
