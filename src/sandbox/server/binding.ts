// Typed binding as the real framework does it: a wrong type is an error, a wrong name is silently zero.
import { LosslessNumber } from 'lossless-json';
import type { Long } from '../world/database.ts';
import { beijingOffset, type Quirks, Refusal } from '../world/world.ts';

export class BindingError extends Error {
  constructor(
    readonly field: string,
    expected: string,
  ) {
    super(`The value is not a valid ${expected}.`);
  }
}

/** The values of a path, a query or a JSON object. Names are matched without regard to case. */
export class Values {
  constructor(
    /** JSON numbers are LosslessNumbers. */
    readonly source: unknown,
    private readonly form: 'text' | 'json',
    private readonly quirks: Quirks,
    /** What this server calls a field, where that is not the handler's name for it. */
    private readonly names: Record<string, string> = {},
  ) {}

  raw(name: string): unknown {
    const { source } = this;
    if (typeof source !== 'object' || source === null || Array.isArray(source)) throw new BindingError('$', 'object');
    return (
      Object.entries(source).find(([key]) => key.toLowerCase() === (this.names[name] ?? name).toLowerCase())?.[1] ??
      undefined
    );
  }

  has(name: string): boolean {
    return this.raw(name) !== undefined;
  }

  string(name: string): string {
    const value = this.raw(name) ?? '';
    if (typeof value !== 'string') throw new BindingError(name, 'String');
    return value;
  }

  bool(name: string): boolean {
    const value = this.raw(name) ?? false;
    if (typeof value === 'boolean') return value;
    if (this.form === 'text' && /^(true|false)$/i.test(String(value))) return String(value).toLowerCase() === 'true';
    throw new BindingError(name, 'Boolean');
  }

  int(name: string): number {
    const value = Number(this.digits(name, /^-?\d+$/, 'Int32'));
    if (Math.abs(value) >= 2 ** 31) throw new BindingError(name, 'Int32');
    return value;
  }

  long(name: string): Long {
    const value = BigInt(this.digits(name, /^-?\d+$/, 'Int64'));
    if (value !== BigInt.asIntN(64, value)) throw new BindingError(name, 'Int64');
    return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  }

  decimal(name: string): number {
    return Number(this.digits(name, /^-?\d{1,13}(\.\d+)?$/, 'Decimal'));
  }

  cents(name: string): number {
    const value = this.decimal(name);
    const cents = Math.round(value * 100);
    if (cents / 100 !== value) throw new Refusal('金额最多两位小数');
    return cents;
  }

  /** In hundredths too, but with a third decimal. */
  odds(name: string): number {
    return Math.round(this.decimal(name) * 1000) / 10;
  }

  /** A date with a zone reaches the handler as UTC, and the handler takes whatever it gets for its own wall time. */
  date(name: string): number | undefined {
    const text = this.string(name);
    if (!text) return undefined;
    const match = /^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(text);
    const wall = match && Date.parse(`${match[1]}T${match[3] ?? '00:00'}${match[4] ?? 'Z'}`);
    if (!wall || (this.form === 'json' && match?.[2] === ' ')) throw new BindingError(name, 'DateTime');
    return this.quirks.queryDates === 'utc' ? wall : wall - beijingOffset;
  }

  object(name: string): Values {
    return new Values(this.raw(name) ?? {}, this.form, this.quirks, this.names);
  }

  /** The items of the named array, or of a body that is an array. */
  items(name?: string): Values[] {
    const list = name ? (this.raw(name) ?? []) : this.source;
    if (!Array.isArray(list)) throw new BindingError(name ?? '$', 'List');
    return list.map((item) => new Values(item, this.form, this.quirks, this.names));
  }

  private digits(name: string, form: RegExp, expected: string): string {
    const value = this.raw(name);
    if (value === undefined) return '0';
    if ((this.form === 'text' || value instanceof LosslessNumber) && form.test(String(value))) return String(value);
    throw new BindingError(name, expected);
  }
}
