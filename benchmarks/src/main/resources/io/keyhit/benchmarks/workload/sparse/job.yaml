connections:
  bank: {url: "${KEYHIT_POSTGRESQL}"}
source: {file: payments.csv}
lookups:
  account:
    connection: bank
    table: "@schema@.accounts"
    match: account_id
    return: [owner, city]
target: {file: out/result.csv}
