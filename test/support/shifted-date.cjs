// Preloaded into the tests and the programs that they start, so that all of them read one clock. It keeps running.
const realNow = Date.now;
const shift = { ms: Number(process.env.TEST_CLOCK_SHIFT_MS ?? 0), realNow };

Date.now = () => realNow() + shift.ms;
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, given, made) => Reflect.construct(RealDate, given.length > 0 ? given : [Date.now()], made),
});

module.exports = shift;
