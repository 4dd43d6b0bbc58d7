/** What the system knows the installed app by. Permissions, shortcuts and upgrades hang on it, so it never changes. */
export const APP_ID = 'org.jiyao.Jiyao';
