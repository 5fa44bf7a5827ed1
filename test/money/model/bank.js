// The lists that reached the disk, and the money that an honest operator has sent from them.
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

export class Bank {
  /** Of every file. Each gains `wasTried`, and `isPaid` for as long as the player has the money. */
  rows = [];
  /** The rows whose money left, each with the others of its withdrawal that were paid just then. */
  payouts = [];

  hasFileOf(list) {
    return this.rows.some((row) => row.list === list);
  }

  /** Takes in a list's file, if that has just appeared. `factsOf` gives what was so of each order at that moment. */
  receive(list, path, factsOf) {
    if (this.rows.some((row) => row.path === path) || !existsSync(path)) return;
    for (const [id, method, payName, payNo, amount] of parse(readFileSync(path), { bom: true }).slice(1, -1))
      this.rows.push({ list, path, id, method, payName, payNo: payNo.trim(), amount: Number(amount), ...factsOf(id) });
  }

  paidFor(id) {
    return this.rows.filter((row) => row.id === id && row.isPaid);
  }

  /** The player has not got it, and no file that is still to be worked through has it. */
  isUnpaid(id) {
    return this.rows.every((row) => row.id !== id || (row.wasTried && !row.isPaid));
  }

  /** Each row once. Those at the places in `failing` do not go. */
  pay(failing) {
    for (const [at, row] of this.rows.filter(({ wasTried }) => !wasTried).entries()) {
      const paidBefore = this.paidFor(row.id);
      // After a loss the manual has each one checked against the bank.
      const isKnown = row.isCopy && row.era > 0 && paidBefore.length > 0;
      Object.assign(row, { wasTried: true, isPaid: !isKnown && !failing.includes(at) });
      if (row.isPaid) this.payouts.push({ row, paidBefore });
    }
  }

  bounce(which) {
    const paid = this.rows.filter(({ isPaid }) => isPaid);
    if (paid.length > 0) paid[which % paid.length].isPaid = false;
  }
}
