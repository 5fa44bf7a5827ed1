import { expect, test } from 'vitest';
import { restyled, richLines, wrapStyled } from '../../src/text/rich.ts';

const plain = (lines) => lines.map((runs) => runs.map(({ text }) => text).join(''));

test('markup is shown as lines of styled text', () => {
  const lines = richLines(
    '<h1>标题</h1><p>a&amp;b<br><a href="javascript:x">c</a></p><script>no</script><ul><li><img src="/u/q.png">',
  );
  expect(plain(lines)).toEqual(['标题', 'a&b', 'c', '· [img q.png]']);
  expect([lines[0][0].tone, lines[2][0].link]).toEqual(['strong', undefined]);
  expect(plain(wrapStyled([{ text: 'a张三' }, { text: '李四' }], 4))).toEqual(['a张', '三李', '四']);
});

test('styling touches only the text at the caret, and does not pile up', () => {
  const html = "<P CLASS='a'>一&nbsp;</P><p>二";
  let buffer = { text: html, caret: html.indexOf('一') };
  for (const [property, value] of [
    ['font-size', '16px'],
    ['font-family', 'KaiTi'],
    ['font-size', '30px'],
  ]) {
    buffer = restyled(buffer.text, buffer.caret, { property, value });
  }
  expect(buffer.text).toBe(`<P CLASS='a'><span style="font-family: KaiTi; font-size: 30px;">一&nbsp;</span></P><p>二`);
  const bold = restyled(html, html.length, 'bold');
  expect([bold.text.endsWith('<strong>二</strong>'), restyled(bold.text, bold.caret, 'bold').text]).toEqual([
    true,
    html,
  ]);
});
