source: {file: payments.csv}
lookups:
  account:
    file: accounts.csv
    match: account_id
    return: [owner, city]
target: {file: out/result.csv}
