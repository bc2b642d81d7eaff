# The caches beside this job were built from it, so its lookups must stay as they are.
connections: {db: {url: "jdbc:h2:mem:sample;DATABASE_TO_LOWER=TRUE"}}
source: {file: in.csv}
lookups:
  typed:
    connection: db
    table: items
    match: street
    ignore_case: true
    return: [amount, since, seen, sent, active, note]
    on_multiple: all
    order_by: [active, amount DESC]
    persist: typed
    refresh: manual
  ranged:
    connection: db
    table: items
    match: word BETWEEN low AND high
    return: id AS in_range
    on_multiple: all
    persist: ranged
    refresh: manual
  dated:
    connection: db
    table: items
    where: id > 2
    match: on_day >= ref.since
    order_by: since DESC
    return: id AS as_of
    persist: dated
    refresh: manual
  numbered:
    connection: db
    query: SELECT id, id + 100 AS sk FROM items
    match: id
    dynamic: {sequence: sk}
    persist: numbered
    refresh: manual
steps:
  - derive: {word: "'a text that is longer than one word, ' || LPAD(TO_CHAR(2 * id), 4, '0')"}
  - lookup: typed
  - lookup: ranged
  - lookup: dated
  - lookup: numbered
