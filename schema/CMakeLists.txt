add_layer(schema)
embed_files(schema [0-9][0-9][0-9]_*.sql Migration MIGRATIONS schema/migrations.h STEM)
embed_files(schema views/*.sql Migration VIEWS schema/migrations.h STEM)
