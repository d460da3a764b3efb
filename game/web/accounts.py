"""Registering, signing in, and looking after an account."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from game import models
from game.rate_limits import Rate
from game.store import accounts
from game.store.personal_data import erase_player, export_player
from game.store.players import NameTakenError
from game.web.account_forms import ConfirmedForm, EmailForm, RegisterForm, SignInForm
from game.web.identity import absorb_guest, address_of, current_player, ensure_player
from game.web.refusals import shows_refusals


@never_cache
@sensitive_post_parameters()
@shows_refusals
def register(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    guest = current_player(request)
    form = RegisterForm(request.POST or None, initial={"name": guest and guest.name})
    if form.is_valid():
        Rate.REGISTRATIONS.spend(address_of(request))
        player, typed = guest or ensure_player(request), form.cleaned_data
        try:
            user = accounts.register(
                player, typed["name"], typed["password"], typed.get("email", "")
            )
        except NameTakenError as error:
            form.add_error("name", str(error))
        else:
            auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
            messages.success(request, "You are registered. Sign in anywhere to find your runs.")
            way_back = request.GET.get("next", "")
            is_ours = url_has_allowed_host_and_scheme(way_back, allowed_hosts=None)
            return HttpResponseRedirect(way_back) if is_ours else redirect("profile", player.id)
    return render(request, "accounts/register.html", {"form": form})


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        # Before the session changes its key: if merging failed after that, the guest would be lost.
        user = form.get_user()
        assert isinstance(user, models.User)
        absorb_guest(self.request, user)
        messages.success(self.request, "You are signed in.")
        return super().form_valid(form)


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    context = {"sends_mail": settings.HANOI_SENDS_MAIL}
    return render(request, "accounts/account.html", context)


@never_cache
@sensitive_post_parameters()
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, models.User)
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if form.is_valid():
        models.User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        export_player(_own_player(request)),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="hanoi-race.json"'},
    )


@never_cache
@sensitive_post_parameters()
@shows_refusals
def delete(request: HttpRequest) -> HttpResponse:
    player = _own_player(request)
    form = ConfirmedForm(player.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        erase_player(player)
        auth.logout(request)
        messages.success(request, "Your account and all your runs are deleted.")
        return redirect("account")
    return render(request, "accounts/delete.html", {"form": form})


def _own_player(request: HttpRequest) -> models.Player:
    if player := current_player(request):
        return player
    raise Http404


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."


class ChooseNewPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("sign_in")
    success_message = "Your password is changed. Sign in with the new one."


@shows_refusals
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None) if settings.HANOI_SENDS_MAIL else None
    if form and form.is_valid():
        Rate.RESETS.spend(address_of(request))
        Rate.RESET_MAILS.spend(form.cleaned_data["email"].casefold())
        form.save(
            request=request,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
            extra_email_context={"origin": settings.HANOI_PUBLIC_URL},
        )
        return render(request, "accounts/forgot_password.html", {"sent": True})
    return render(request, "accounts/forgot_password.html", {"form": form})
