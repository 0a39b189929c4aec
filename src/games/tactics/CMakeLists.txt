pencil_layer(SUBFOLDERS rules table bitboard USES search HEADERS Pencil::highway)
