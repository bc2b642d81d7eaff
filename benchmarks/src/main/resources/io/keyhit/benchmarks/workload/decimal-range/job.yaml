source: {file: orders.csv}
lookups:
  band: {file: bands.csv, match: [amount >= from_amount, amount < to_amount], return: fee}
target: {file: out/result.csv}
