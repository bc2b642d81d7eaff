SELECT owner, city FROM @schema@.accounts WHERE account_id = ?
