#include "client/ui/screens/invitation.h"

#include "client/ui/hud/notices.h"
#include "client/ui/screens/menu.h"

#define WIDTH 44.0f // in lines
#define BUTTONS_WIDTH 30.0f

enum {
    MOST_ADDRESSES = 4, // the server's log has them all
    PASSWORD_LETTERS = 10,
};

// What of an invitation can be copied.
typedef enum Copy {
    COPY_ADDRESS,
    COPY_LINK,
    COPY_PAGE,
    COPY_COUNT,
} Copy;

static void toggle_page(Ui *ui, int number) {
    (void)number;
    ui->hosting->serves_page ^= true;
}

// The password is made of letters that are not mistaken for one another.
static void toggle_router(Ui *ui, int number) {
    static const char LETTERS[] = "abcdefghjkmnpqrstuvwxyz23456789";
    (void)number;
    Hosting *hosting = ui->hosting;
    hosting->opens_port ^= true;
    if (hosting->opens_port && text_trim(text_bytes(hosting->password)).size == 0) {
        for (int i = 0; i < PASSWORD_LETTERS; i++) {
            hosting->made_password[i] = LETTERS[random_word() % (sizeof LETTERS - 1)];
        }
        TEXT_COPY(hosting->password, hosting->made_password);
    } else if (hosting_has_made_password(hosting)) {
        hosting->password[0] = '\0';
    }
}

void draw_hosting_switches(const Ui *ui, Column *column) {
    const Hosting *hosting = ui->hosting;
    widget_switch(ui, column, "host.page", hosting->serves_page, (Hotspot){.click = toggle_page});
    widget_switch(ui, column, "host.router", hosting->opens_port,
                  (Hotspot){.click = toggle_router});
}

// To the clipboard.
static void hosting_copy(Ui *ui, int choice) {
    Hosting *hosting = ui->hosting;
    const Invitation *invitation = &hosting->news.invitations.all[choice / COPY_COUNT];
    const char *const texts[] = {invitation->address.text, invitation->link, invitation->page};
    hosting->copied = SDL_SetClipboardText(texts[choice % COPY_COUNT]) == 0 ? choice + 1 : 0;
}

static void draw_address(const Ui *ui, Column row, int index) {
    static const char *const KEYS[] = {"invite.copy_address", "invite.copy_link",
                                       "invite.copy_page"};
    const Invitation *invitation = &ui->hosting->news.invitations.all[index];
    float line = ui->fonts.line;
    int count = invitation->page[0] ? COPY_COUNT : COPY_PAGE;
    Column buttons = layout_cut_right(&row, float_min(BUTTONS_WIDTH * line, 0.7f * row.width), 0);
    widget_label(ui, layout_inset(row, 0, line / 2),
                 invitation->is_public ? COLOUR_FRIEND : COLOUR_FIRE, invitation->address.text);
    for (int copy = 0; copy < count; copy++) {
        Column button = layout_cell(buttons, copy, count, 0.3f * line);
        int choice = COPY_COUNT * index + copy;
        widget_button(
            ui, &button,
            ui_words(ui, ui->hosting->copied == choice + 1 ? "invite.copied" : KEYS[copy]),
            hosting_copy, choice);
    }
}

static void draw_note(const Ui *ui, Column *column, SDL_Color colour, const char *text) {
    widget_paragraph(ui, column, ui->fonts.body, colour, text);
    layout_row(column, 0.4f * ui->fonts.line);
}

static void draw_router(const Ui *ui, Column *column) {
    const Hosting *hosting = ui->hosting;
    RouterState state = hosting->news.router;
    Sentence ports = words_count(&ui->words, hosting->serves_page ? "invite.ports" : "invite.port",
                                 ui->connection.server_status.bound.port, 0);
    char key[32];
    snprintf(key, sizeof key, "router.%s", ROUTER_STATE_NAMES[state]);
    draw_note(ui, column, state > ROUTER_OPEN ? COLOUR_WARNING : COLOUR_TEXT,
              words_fill(&ui->words, key, ports.text, NULL).text);
}

static void lay_out_invitation(const Ui *ui, Column *column) {
    const Hosting *hosting = ui->hosting;
    const Invitations *invitations = &hosting->news.invitations;
    int count = int_min(invitations->count, MOST_ADDRESSES);
    int first = invitations->all[0].is_public;
    float row = CONTROL_PITCH * ui->fonts.line;
    if (first) {
        draw_router(ui, column);
        draw_address(ui, layout_row(column, row), 0);
    }
    const char *near = count == 0                ? "invite.no_network"
                       : ui->settings->announces ? "invite.announced"
                                                 : "invite.near";
    draw_note(ui, column, COLOUR_TEXT, ui_words(ui, near));
    for (int i = first; i < count; i++) {
        draw_address(ui, layout_row(column, row), i);
    }
    if (count > 0 && !first) {
        draw_router(ui, column);
    }
    if (hosting_has_made_password(hosting)) {
        draw_note(ui, column, COLOUR_FIRE,
                  words_fill(&ui->words, "invite.password", hosting->password, NULL).text);
    }
    if (count > 0 && hosting->serves_page) {
        draw_note(ui, column, COLOUR_FAINT, ui_words(ui, "invite.plain_http"));
    }
    widget_button(ui, column, ui_words(ui, "menu.resume"), click_show, SHEET_NONE);
}

void draw_invitation(const Ui *ui) {
    widget_sheet(ui, WIDTH, ui_words(ui, "invite.title"), lay_out_invitation);
}

void invitation_open(Ui *ui, int number) {
    (void)number;
    if (!ui->hosting->news.has_come) {
        ui->hosting->news.invitations = invitations_list(
            &(Reach){ui->connection.server_status.bound, .key = ui->connection.login.server_key});
    }
    ui->hosting->copied = 0;
    ui_show_sheet(ui, SHEET_INVITE);
}

// The host's own is not on offer.
static bool may_grant(const Ui *ui, const LostName *request) {
    return !text_equal_folded(request->name, ui->connection.login.hello.name);
}

static void grant_name(Ui *ui, int index) {
    const LostName *request = &ui->hosting->news.requests[index];
    local_server_grant(ui->connection.server, request);
    ui_tell(ui, COLOUR_FRIEND, "request.granted", request->name, NULL);
    ui_show_sheet(ui, SHEET_NONE);
}

void draw_name_requests(const Ui *ui, Column *column) {
    for (int i = 0; i < ui->hosting->news.request_count; i++) {
        const LostName *request = &ui->hosting->news.requests[i];
        if (may_grant(ui, request)) {
            widget_button(
                ui, column,
                words_fill(&ui->words, "request.grant", request->name, key_code(request->key).text)
                    .text,
                grant_name, i);
        }
    }
}

// The requests stay as they are while their buttons are shown, so that none changes under a click.
void hosting_update(Ui *ui) {
    Hosting *hosting = ui->hosting;
    const LocalServerNews *news =
        hosting->is_on && ui->connection.server ? local_server_news(ui->connection.server) : NULL;
    if (!news || !news->has_come || ui->menu->sheet == SHEET_MENU) {
        return;
    }
    const LostName *latest = news->requests;
    if (news->request_count > 0 && news->request_count >= hosting->news.request_count &&
        strcmp(latest->key.text, hosting->news.requests[0].key.text) != 0 &&
        may_grant(ui, latest)) {
        ui_tell(ui, COLOUR_WARNING, "request.made", latest->name, key_code(latest->key).text);
    }
    hosting->news = *news;
}
