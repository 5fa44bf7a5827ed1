import { Random } from './world.ts';

export interface Lottery {
  id: number;
  name: string;
  seconds: number;
  firstPeriod: number;
}

export const lotteries: readonly Lottery[] = [
  { id: 2, name: '加拿大', seconds: 210, firstPeriod: 2_950_000 },
  { id: 1, name: '台湾', seconds: 300, firstPeriod: 114_000_000 },
  { id: 3, name: '俄勒冈', seconds: 120, firstPeriod: 500_000 },
];

export const findLottery = (id: number): Lottery | undefined => lotteries.find((lottery) => lottery.id === id);

const epoch = Date.UTC(2025, 0, 1);
export const closesBeforeDraw = 20_000;
export const resultDelay = 4000;

export const drawTime = (lottery: Lottery, period: number): number =>
  epoch + (period - lottery.firstPeriod) * lottery.seconds * 1000;

/** The last period whose result is out. */
export const lastDrawn = (lottery: Lottery, time: number): number =>
  lottery.firstPeriod + Math.floor((time - resultDelay - epoch) / (lottery.seconds * 1000));

/** A draw follows from its period alone, so none needs storing. */
function ballsOf(lottery: Lottery, period: number): [number, number, number] {
  const random = new Random(Math.imul(period, 2654435761) + lottery.id);
  return [random.between(0, 9), random.between(0, 9), random.between(0, 9)];
}

export const sumOf = (lottery: Lottery, period: number): number =>
  ballsOf(lottery, period).reduce((sum, ball) => sum + ball);

export const resultText = (lottery: Lottery, period: number): string =>
  `${ballsOf(lottery, period).join('+')}=${sumOf(lottery, period)}`;
