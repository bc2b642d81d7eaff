# Loads the customer dimension. A move makes a new version; a new name goes to all versions.
connections: {dwh: {url: "jdbc:sqlite:warehouse.db"}}
source: {file: customers.csv}
lookups:
  customer:
    connection: dwh
    table: dim_customer
    match: customer_id
    return: customer_key
    dynamic:
      set: [name, city]
      sequence: customer_key
      history:
        from: valid_from
        to: valid_to
        at: changed_on
        current: {is_current: [Y, N]}
        overwrite: name
      write_back: true
target: {columns: [customer_id, city, customer_key, NewLookupRow]}
