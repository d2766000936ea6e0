/* A program whose optimiser has no solution. */
#include "tree/odd_tree.h"

static grove_status read_data(const grove_request *request, void *data) {
    (void)request;
    *(odd_data *)data = (odd_data){ODD_SOUND};
    return GROVE_OK;
}

int main(int count, char **arguments) {
    const grove_module module = {
        .name = "unsolvable", .objective = "length", .tree = &liar_tree, .read_data = read_data};
    return grove_main(count, arguments, (const grove_module *const[]){&module, NULL});
}
