source: {file: visits.csv}
lookups:
  shift: {file: shifts.csv, match: visited_at BETWEEN starts AND ends, return: operator}
target: {file: out/result.csv}
