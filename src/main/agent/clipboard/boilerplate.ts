import { anyOf, sizeOf } from '../../notes/text/patterns.ts';

const HEADER = /^(?:from|to|cc|bcc|date|sent|reply-to|发件人|收件人|抄送|发送时间)[:：]/i;
const SIGN_OFF =
  /^(?:--|(?:(?:best|kind|warm|many) )?(?:regards|wishes|thanks)|best|cheers|sincerely|yours \w+|此致|祝好|顺颂商祺|特此\p{sc=Han}{2})[,，。!！]?$/iu;
const EARLIER_MAIL =
  /^(?:>? ?On .{6,80} wrote:|>? ?在 ?.{6,60}写道[:：]|-{3,} ?(?:Original Message|原始邮件))/i;
const FORMULA = new RegExp(
  anyOf`^this (?:e-?mail|message)\b.*\b(?:confidential|intended) | ^sent from my | ^(?:to )?unsubscribe\b | ^本邮件.*(?:保密|机密)`,
  'i',
);
/** In words. A longer line after a sign-off is no part of a signature. */
const SIGNATURE_SIZE = 14;
/** In words. A shorter reply, such as "see below", is about the mail that it quotes. */
const REPLY_SIZE = 40;

/** A letter without its headers, its signature, its small print and the mail that it replies to. */
export function withoutBoilerplate(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const quotedFrom = lines.findIndex((line) => EARLIER_MAIL.test(line));
  const isReply = quotedFrom > 0 && sizeOf(lines.slice(0, quotedFrom).join(' ')) >= REPLY_SIZE;
  let isSignature = false;
  const kept = (isReply ? lines.slice(0, quotedFrom) : lines).filter((line) => {
    isSignature = SIGN_OFF.test(line) || (isSignature && sizeOf(line) <= SIGNATURE_SIZE);
    return !isSignature && !FORMULA.test(line) && !(HEADER.test(line) && sizeOf(line) <= SIGNATURE_SIZE);
  });
  return kept.some(Boolean) ? kept.join('\n') : text;
}
