/* A small solver that `sudolane bench` can time in memory:
 *
 *   cc -O2 -shared -fPIC examples/custom_solver.c -o libcustom.so
 *   sudolane bench data/easy.txt --library custom=libcustom.so
 *
 * It guesses in the cell with the fewest candidates, and takes clues only. */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    char cells[81];
    /* The digits in each unit, a bit for each. */
    unsigned rows[9], columns[9], boxes[9];
    size_t limit, solutions, guesses;
    char *solution;
} Search;

static unsigned candidates(const Search *search, int cell) {
    return 0x1ff & ~(search->rows[cell / 9] | search->columns[cell % 9] | search->boxes[cell / 27 * 3 + cell % 9 / 3]);
}

/* Puts a digit into a cell's units, or takes it out again. */
static void toggle(Search *search, int cell, unsigned bit) {
    search->rows[cell / 9] ^= bit;
    search->columns[cell % 9] ^= bit;
    search->boxes[cell / 27 * 3 + cell % 9 / 3] ^= bit;
}

static void fill(Search *search) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81 && fewest > 1; cell++) {
        if (search->cells[cell] != '.') continue;
        int count = __builtin_popcount(candidates(search, cell));
        if (count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    if (best < 0) {
        memcpy(search->solution, search->cells, 81);
        search->solutions++;
        return;
    }
    unsigned untried = candidates(search, best);
    while (untried != 0 && search->solutions < search->limit) {
        int digit = __builtin_ctz(untried);
        untried &= untried - 1;
        if (untried != 0) search->guesses++;
        search->cells[best] = (char)('1' + digit);
        toggle(search, best, 1u << digit);
        fill(search);
        toggle(search, best, 1u << digit);
    }
    search->cells[best] = '.';
}

/* Returns the number of solutions, up to `limit`. The puzzle is 81 characters with '.' for a blank. */
size_t sudoku_solve(const char *puzzle, size_t limit, uint32_t configuration, char *solution, size_t *guesses) {
    (void)configuration;
    Search search = {.limit = limit, .solution = solution};
    memcpy(search.cells, puzzle, 81);
    for (int cell = 0; cell < 81; cell++) {
        if (puzzle[cell] == '.') continue;
        unsigned bit = 1u << (puzzle[cell] - '1');
        if ((candidates(&search, cell) & bit) == 0) return 0;
        toggle(&search, cell, bit);
    }
    fill(&search);
    *guesses = search.guesses;
    return search.solutions;
}
