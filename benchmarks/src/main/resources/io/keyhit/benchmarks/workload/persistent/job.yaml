source: {file: payments.csv}
lookups:
  account:
    file: accounts.csv
    match: account_id
    return: [owner, city]
    persist: accounts
target: {file: out/result.csv}
