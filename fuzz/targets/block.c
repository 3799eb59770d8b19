/* Fuzzes the reader of a knowledge base's records. */
#include "records/block.h"
#include "fuzz.h"

static void check_sentence(const SentenceRecord *record)
{
    const Sentence *sentence = &record->sentence;
    for (uint32_t i = 0; i < sentence->bunsetsu_count; i++) {
        const Bunsetsu *bunsetsu = &sentence->bunsetsu[i];
        g_assert_true(bunsetsu->begin <= bunsetsu->end && bunsetsu->end <= sentence->text.size);
        g_assert_true(bunsetsu->head < (int32_t)sentence->bunsetsu_count);
    }
    for (uint32_t i = 0; i < record->events.count; i++) {
        const Event *event = &record->events.events[i];
        g_assert_true(event->bunsetsu < sentence->bunsetsu_count);
        g_assert_true(event->governor < (int32_t)record->events.count);
        for (uint32_t k = 0; k < event->argument_count; k++)
            g_assert_true(event->arguments[k].bunsetsu < sentence->bunsetsu_count);
    }
}

FUZZ(bytes)
{
    g_auto(Arena) arena = {0};
    Block block;
    if (!block_open(bytes, &arena, &block) || !block_unpack(&block, block.count))
        return;
    for (uint32_t i = 0; i < block.count; i++) {
        for (uint32_t k = 0; k < block.documents[i].sentence_count; k++)
            check_sentence(&block.documents[i].sentences[k]);
    }
}
