source: {file: visits.csv}
lookups:
  network:
    file: networks.csv
    match: ip BETWEEN first_ip AND last_ip
    return: [owner, city, country]
target: {file: out/result.csv}
