/* Works on jobs in parallel and finishes them in the order given. */
#include "base/pipeline.h"

enum {
    MOST_THREADS = 256,
    JOBS_PER_THREAD = 4,
};

typedef struct {
    void *job;
    JitaiError *error;
    bool done;
} Ticket;

typedef struct {
    Pipeline *pipeline;
    unsigned number;
    GThread *thread;
} Hand;

/* The threads are its own. Those of a GThreadPool outlive it, and a forked child waits for them. */
struct Pipeline {
    PipelineSteps steps;
    Hand *hands;
    Language language;
    unsigned hand_count; /* 0 works on the caller's thread */
    GQueue tickets;      /* oldest first */
    GMutex lock;         /* of what follows, and of a ticket's `done` */
    GQueue waiting;
    bool closing;
    GCond ticket_waits;
    GCond ticket_done;
};

unsigned pipeline_threads(unsigned requested)
{
    return MIN(requested ? requested : g_get_num_processors(), MOST_THREADS);
}

static void work(Pipeline *pipeline, unsigned worker, Ticket *ticket)
{
    pipeline->steps.work(pipeline->steps.context, worker, ticket->job, &ticket->error);
    g_mutex_lock(&pipeline->lock);
    ticket->done = true;
    g_cond_signal(&pipeline->ticket_done);
    g_mutex_unlock(&pipeline->lock);
}

/* NULL once the pipeline closes. */
static Ticket *await_ticket(Pipeline *pipeline)
{
    g_mutex_lock(&pipeline->lock);
    while (!pipeline->closing && !pipeline->waiting.length)
        g_cond_wait(&pipeline->ticket_waits, &pipeline->lock);
    Ticket *ticket = pipeline->closing ? NULL : g_queue_pop_head(&pipeline->waiting);
    g_mutex_unlock(&pipeline->lock);
    return ticket;
}

static void *serve(void *pointer)
{
    const Hand *hand = pointer;
    language_choose(hand->pipeline->language);
    for (Ticket *ticket; (ticket = await_ticket(hand->pipeline));)
        work(hand->pipeline, hand->number, ticket);
    return NULL;
}

Pipeline *pipeline_create(unsigned threads, PipelineSteps steps)
{
    Pipeline *pipeline = g_new(Pipeline, 1);
    *pipeline = (Pipeline){steps, g_new(Hand, threads), language_in_use()};
    g_mutex_init(&pipeline->lock);
    g_cond_init(&pipeline->ticket_waits);
    g_cond_init(&pipeline->ticket_done);
    /* Where the system grants fewer threads, those do the work. */
    for (unsigned i = 0; threads > 1 && i < threads && i == pipeline->hand_count; i++) {
        Hand *hand = &pipeline->hands[i];
        *hand = (Hand){pipeline, i};
        hand->thread = g_thread_try_new("jitai", serve, hand, NULL);
        pipeline->hand_count += hand->thread != NULL;
    }
    return pipeline;
}

static void drop_ticket(Pipeline *pipeline, Ticket *ticket)
{
    pipeline->steps.destroy(ticket->job);
    jitai_error_destroy(ticket->error);
    g_free(ticket);
}

static bool finish_oldest(Pipeline *pipeline, JitaiError **error)
{
    Ticket *ticket = g_queue_pop_head(&pipeline->tickets);
    g_mutex_lock(&pipeline->lock);
    while (!ticket->done)
        g_cond_wait(&pipeline->ticket_done, &pipeline->lock);
    g_mutex_unlock(&pipeline->lock);
    bool finished = ticket->error
                        ? error_pass(error, g_steal_pointer(&ticket->error))
                        : pipeline->steps.finish(pipeline->steps.context, ticket->job, error);
    drop_ticket(pipeline, ticket);
    return finished;
}

static bool finish_down_to(Pipeline *pipeline, unsigned left, JitaiError **error)
{
    while (pipeline->tickets.length > left) {
        if (!finish_oldest(pipeline, error))
            return false;
    }
    return true;
}

bool pipeline_submit(Pipeline *pipeline, void *job, JitaiError **error)
{
    Ticket *ticket = g_new0(Ticket, 1);
    ticket->job = job;
    g_queue_push_tail(&pipeline->tickets, ticket);
    if (pipeline->hand_count) {
        g_mutex_lock(&pipeline->lock);
        g_queue_push_tail(&pipeline->waiting, ticket);
        g_cond_signal(&pipeline->ticket_waits);
        g_mutex_unlock(&pipeline->lock);
    } else {
        work(pipeline, 0, ticket);
    }
    return finish_down_to(pipeline, pipeline->hand_count * JOBS_PER_THREAD, error);
}

bool pipeline_drain(Pipeline *pipeline, JitaiError **error)
{
    return finish_down_to(pipeline, 0, error);
}

void pipeline_destroy(Pipeline *pipeline)
{
    if (!pipeline)
        return;
    g_mutex_lock(&pipeline->lock);
    pipeline->closing = true;
    g_cond_broadcast(&pipeline->ticket_waits);
    g_mutex_unlock(&pipeline->lock);
    for (unsigned i = 0; i < pipeline->hand_count; i++)
        g_thread_join(pipeline->hands[i].thread);
    while (pipeline->tickets.length)
        drop_ticket(pipeline, g_queue_pop_head(&pipeline->tickets));
    g_queue_clear(&pipeline->waiting);
    g_free(pipeline->hands);
    g_cond_clear(&pipeline->ticket_waits);
    g_mutex_clear(&pipeline->lock);
    g_cond_clear(&pipeline->ticket_done);
    g_free(pipeline);
}
