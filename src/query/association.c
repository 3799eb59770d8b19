/* Whether something is more common in a part of the documents than in the rest. */
#include "query/association.h"

#include <float.h>
#include <math.h>

static const double false_discovery_rate = 0.05 / 3; /* for each family of an answer */
static const double hopeless = 1.5;                  /* a G² that chance passes one time in ten */

static double entropy_term(double count)
{
    return count > 0 ? count * log(count) : 0;
}

static double log_likelihood(double count, double total)
{
    return entropy_term(count) + entropy_term(total - count) - entropy_term(total);
}

double lift(Share part, Share whole)
{
    if (!part.total || !whole.count)
        return 0;
    return (double)part.count * whole.total / ((double)part.total * whole.count);
}

double over_representation(Share part, Share whole)
{
    if (lift(part, whole) <= 1)
        return 0;
    double apart =
        log_likelihood(part.count, part.total) +
        log_likelihood((double)whole.count - part.count, (double)whole.total - part.total);
    return 2 * (apart - log_likelihood(whole.count, whole.total));
}

static double log_choose(double all, double chosen)
{
    int sign;
    return lgamma_r(all + 1, &sign) - lgamma_r(chosen + 1, &sign) -
           lgamma_r(all - chosen + 1, &sign);
}

double chance_of_excess(Share part, Share whole)
{
    if (over_representation(part, whole) < hopeless)
        return 1;
    double lacking = (double)whole.total - whole.count;
    double term =
        exp(log_choose(whole.count, part.count) + log_choose(lacking, part.total - part.count) -
            log_choose(whole.total, part.total));
    double sum = 0;
    for (uint32_t k = part.count; term > sum * DBL_EPSILON; k++) {
        sum += term;
        term *= ((double)whole.count - k) * ((double)part.total - k) /
                ((k + 1.0) * (lacking - part.total + k + 1));
    }
    return sum;
}

double chance_of_trend(const uint32_t *counts, const uint32_t *totals, uint32_t count,
                       int *direction)
{
    *direction = 0;
    double found = 0;
    double all = 0;
    double middle = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += counts[i];
        all += totals[i];
        middle += (double)i * totals[i];
    }
    if (found < FEWEST_TESTED || found == all)
        return 1;
    double slope = 0;
    double spread = 0;
    for (uint32_t i = 0; i < count; i++) {
        double offset = i - middle / all;
        slope += offset * counts[i];
        spread += offset * offset * totals[i];
    }
    double variance = found / all * (1 - found / all) * spread;
    *direction = slope > 0 ? 1 : -1;
    return spread > 0 ? erfc(fabs(slope) / sqrt(2 * variance)) : 1;
}

void family_note(TestFamily *family, double chance)
{
    if (chance > false_discovery_rate)
        return;
    if (!family->chances)
        family->chances = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_val(family->chances, chance);
}

double family_add(TestFamily *family, double chance)
{
    family->count++;
    family_note(family, chance);
    return chance;
}

void family_add_thing(TestFamily *family, uint32_t documents)
{
    family->things[MIN(documents, COMMON_THING)]++;
}

static unsigned bits_of(double chance)
{
    return chance > 0 ? (unsigned)MIN(-log2(chance), COMMON_THING) : COMMON_THING;
}

void family_add_part(TestFamily *family, Share size)
{
    double least = 1; /* the chance that all of a thing's documents fall in the part */
    for (uint32_t documents = 1; documents <= COMMON_THING && size.count >= FEWEST_TESTED;
         documents++) {
        if (documents <= size.count)
            least *= (double)(size.count - documents + 1) / (size.total - documents + 1);
        if (documents >= FEWEST_TESTED)
            family->reaches[bits_of(documents == COMMON_THING ? 0 : least)] +=
                family->things[documents];
    }
}

static uint64_t tests_that_reach(const TestFamily *family, double chance)
{
    uint64_t count = family->count;
    for (unsigned bits = bits_of(chance); bits <= COMMON_THING; bits++)
        count += family->reaches[bits];
    return count;
}

static int compare_chances(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double family_limit(TestFamily *family)
{
    g_autoptr(GArray) chances = g_steal_pointer(&family->chances);
    double limit = 0;
    if (chances)
        g_array_sort(chances, compare_chances);
    for (guint i = 0; chances && i < chances->len; i++) {
        double chance = g_array_index(chances, double, i);
        if (chance <=
            false_discovery_rate * (i + 1) / (double)MAX(tests_that_reach(family, chance), i + 1))
            limit = MAX(chance, DBL_MIN);
    }
    return limit;
}
