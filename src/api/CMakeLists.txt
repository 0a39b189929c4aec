# The games are private to the list in catalog.cpp, so that no front end can name one.
pencil_layer(USES play check store cluster
             LIBRARIES pencil_sprouts pencil_tactics pencil_mnk pencil_qnim pencil_saaguan
             HEADERS Pencil::boost nlohmann_json::nlohmann_json)
