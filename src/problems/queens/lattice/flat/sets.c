#include "problems/queens/lattice/flat/sets.h"

static const grove_lattice_list *list_of(const grove_lattice *lattice, uint32_t part,
                                         uint32_t parity) {
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, part);
    return parity ? &layer->odd : &layer->even;
}

static grove_flat_set set_at(const grove_lattice *lattice, uint32_t part, uint32_t parity,
                             uint32_t ordinal) {
    const grove_lattice_list *list = list_of(lattice, part, parity);
    return (grove_flat_set){grove_lattice_entry_at(list, ordinal), list->sets[ordinal]};
}

static uint32_t list_images(const grove_lattice *lattice, grove_flat_set light, uint32_t parity,
                            bool dark, uint32_t images[GROVE_FLAT_MOST_IMAGES]) {
    const uint32_t lines = grove_lattice_lines(lattice, parity);
    images[0] = dark ? ~light.lines & grove_bits_below(lines) : light.lines;
    images[1] = parity ? 0 : grove_lattice_wrapped(images[0], light.entry.marks, lines);
    return images[1] ? 2 : 1;
}

/* A wrapped line lies beyond all others. */
static grove_flat_row_set row_set_of(const grove_lattice *lattice, uint32_t set, uint32_t parity,
                                     bool dark, uint32_t unit) {
    const uint32_t lines = grove_lattice_lines(lattice, parity);
    grove_flat_row_set made = {.unit = unit};
    for (uint32_t i = 0; i <= lines; i++) {
        const uint32_t line = i < lines ? lattice->centre_first[parity][i] : lines;
        if (!(set >> line & 1))
            continue;
        const grove_lattice_row row =
            grove_lattice_row_of(lattice, 2 * line + parity, parity ^ dark);
        made.rows[made.count++] = (grove_flat_row){row.allowed, row.rising, row.falling};
    }
    return made;
}

uint32_t grove_flat_list_row_sets(const grove_lattice *lattice, const grove_lattice_node *tile,
                                  bool dark, uint32_t parity, grove_flat_row_set *sets) {
    const grove_lattice_range ordinals = parity ? tile->b : tile->a;
    const uint32_t stride = parity ? 1 : grove_lattice_length(tile->b);
    uint32_t count = 0, images[GROVE_FLAT_MOST_IMAGES];
    for (uint32_t ordinal = ordinals.begin; ordinal < ordinals.end; ordinal++) {
        const grove_flat_set light = set_at(lattice, tile->part, parity, ordinal);
        for (uint32_t i = list_images(lattice, light, parity, dark, images); i--;)
            sets[count++] =
                row_set_of(lattice, images[i], parity, dark, (ordinal - ordinals.begin) * stride);
    }
    return count;
}

uint32_t grove_flat_list_columns(const grove_lattice *lattice, uint32_t part, bool dark,
                                 uint32_t columns[GROVE_FLAT_MOST_IMAGES]) {
    const grove_lattice_entry c = grove_lattice_rule_of(lattice, part).c;
    const grove_flat_set light = {c, set_at(lattice, part, 0, c.ordinal).lines};
    return list_images(lattice, light, 0, dark, columns);
}

grove_flat_scaling grove_flat_list_cells(const grove_lattice *lattice,
                                         const grove_lattice_node *tile, grove_flat_set *sets) {
    const grove_lattice_rule rule = grove_lattice_rule_of(lattice, tile->part);
    for (uint32_t a = tile->a.begin; a < tile->a.end; a++)
        *sets++ = set_at(lattice, tile->part, 0, a);
    for (uint32_t b = tile->b.begin; b < tile->b.end; b++)
        *sets++ = set_at(lattice, tile->part, 1, b);
    for (uint32_t d = 0; d <= rule.last; d++)
        *sets++ = set_at(lattice, tile->part, 1, d);
    return (grove_flat_scaling){.a_count = grove_lattice_length(tile->a),
                                .b_count = grove_lattice_length(tile->b),
                                .d_count = rule.last + 1,
                                .rule = rule};
}
