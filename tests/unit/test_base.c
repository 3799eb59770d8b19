/* The map, the interner, stored bytes and the ordered pipeline. */
#include "unit.h"

#include "base/bytes.h"
#include "base/intern.h"
#include "base/pipeline.h"

TEST(map_keeps_values_in_order_of_arrival)
{
    g_auto(Map) map = MAP_OF(uint64_t);
    for (uint64_t i = 0; i < 3000; i++)
        *(uint64_t *)map_insert(&map, i % 1000, NULL) += i;
    assert_int_equal(map.count, 1000);
    assert_int_equal(map_key_at(&map, 7), 7);
    assert_int_equal(*(uint64_t *)map_find(&map, 7), 7 + 1007 + 2007);
    assert_null(map_find(&map, 1000));
    map_clear(&map);
    assert_null(map_find(&map, 7));
}

TEST(arena_starts_cache_lines_and_keeps_its_room_in_one_piece)
{
    g_auto(Arena) arena = {0};
    for (size_t size = 1; size < 500; size++)
        assert_int_equal((uintptr_t)memset(arena_alloc_line(&arena, size), 0, size) % 64, 0);
    arena_reset(&arena);
    assert_true(arena.left >= 499 * 500 / 2);
}

TEST(interner_numbers_distinct_strings)
{
    g_auto(Interner) interner = INTERNER_EMPTY;
    assert_int_equal(intern(&interner, TEXT("転ぶ")), 0);
    assert_int_equal(intern(&interner, TEXT("")), 1);
    assert_int_equal(intern(&interner, TEXT("転ぶ")), 0);
    assert_text_equal(interner_text(&interner, 0), "転ぶ");
    assert_null(interner_find(&interner, TEXT("泣く")));
}

TEST(bytes_read_back_and_fail_when_cut_short)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bytes_put_number(out, UINT64_MAX);
    bytes_put_text(out, TEXT("事態"));
    for (size_t size = 0; size <= out->len; size++) {
        ByteReader reader = {{out->str, size}};
        uint64_t number = bytes_get_number(&reader);
        Text text = bytes_get_text(&reader);
        assert_int_equal(reader.failed, size < out->len);
        assert_true(reader.failed || (number == UINT64_MAX && text_equal(text, TEXT("事態"))));
    }
}

static bool fail_on_fifty(void *context G_GNUC_UNUSED, unsigned worker G_GNUC_UNUSED, void *job,
                          JitaiError **error)
{
    return *(int *)job != 50 || FAIL_AT(error, JITAI_ERROR_INPUT, "a.txt", 50, "bad");
}

static bool expect_next(void *context, void *job, JitaiError **error G_GNUC_UNUSED)
{
    assert_int_equal(*(int *)job, (*(int *)context)++);
    return true;
}

TEST(pipeline_finishes_in_order_up_to_the_first_failure)
{
    for (unsigned threads = 1; threads <= 4; threads++) {
        int next = 0;
        g_autoptr(Pipeline) pipeline =
            pipeline_create(threads, (PipelineSteps){fail_on_fifty, expect_next, g_free, &next});
        JitaiError *error = NULL;
        for (int i = 0; pipeline_submit(pipeline, g_memdup2(&i, sizeof i), &error); i++)
            assert_true(i < 100);
        assert_int_equal(next, 50);
        assert_string_equal(error->message, "a.txt:50: bad");
        jitai_error_destroy(error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_keeps_values_in_order_of_arrival),
        cmocka_unit_test(arena_starts_cache_lines_and_keeps_its_room_in_one_piece),
        cmocka_unit_test(interner_numbers_distinct_strings),
        cmocka_unit_test(bytes_read_back_and_fail_when_cut_short),
        cmocka_unit_test(pipeline_finishes_in_order_up_to_the_first_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
