/* Comparing names, and suggesting the nearest. */
#include "core/text.h"

#include "core/math.h"

#include <stdio.h>
#include <string.h>

bool hg_same_name(const char *a, const char *b) {
    for (; *a && hg_lower(*a) == hg_lower(*b); a++) b++;
    return hg_lower(*a) == hg_lower(*b);
}

/* Insertions, deletions, changes and swaps of neighbours, over at most 63 bytes of each. */
static size_t edit_distance(const char *a, const char *b) {
    size_t n = HG_MIN(strlen(a), 63), m = HG_MIN(strlen(b), 63);
    uint8_t cost[64][64];
    for (size_t i = 0; i <= n; i++)
        for (size_t j = 0; j <= m; j++) {
            size_t best = i + j;
            if (i && j) {
                best = HG_MIN(cost[i - 1][j], cost[i][j - 1]) + 1u;
                best = HG_MIN(best, (size_t)cost[i - 1][j - 1] + (hg_lower(a[i - 1]) != hg_lower(b[j - 1])));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                    best = HG_MIN(best, cost[i - 2][j - 2] + 1u);
            }
            cost[i][j] = (uint8_t)best;
        }
    return cost[n][m];
}

void hg_nearest_offer(hg_nearest *nearest, const char *candidate) {
    size_t used = strlen(nearest->known);
    snprintf(nearest->known + used, sizeof nearest->known - used, "%s%s", used ? ", " : "", candidate);
    size_t length = strlen(nearest->wanted), distance = edit_distance(nearest->wanted, candidate);
    bool contained = length >= 3 && (strstr(candidate, nearest->wanted) || strstr(nearest->wanted, candidate));
    if ((distance <= 1 + length / 3 || contained) && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

hg_status hg_nearest_fail(const hg_nearest *nearest, const char *what) {
    const char *known = nearest->known[0] ? nearest->known : "none";
    if (nearest->best)
        return hg_fail(HG_ERROR_UNKNOWN, "unknown %s \"%.100s\"; did you mean \"%s\"? Known: %s", what, nearest->wanted,
                       nearest->best, known);
    return hg_fail(HG_ERROR_UNKNOWN, "unknown %s \"%.100s\". Known: %s", what, nearest->wanted, known);
}
