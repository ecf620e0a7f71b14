"""Erasing an informant's name or answers, by themselves or by a lead, and deleting a project."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.models import Membership
from annotator.services.projects import erasure
from annotator.views.access import for_leads, for_the_member
from annotator.views.informant_pages import Pages
from bootstrapping.text.cleaning import clean

Role = Membership.Role


@for_the_member
def own(request: HttpRequest, member: Membership) -> HttpResponse:
    if member.role != Role.INFORMANT:
        return redirect("profile", member.pk)
    pages, wish = Pages(request, member), _confirmed_wish(request)
    if wish == "answers":
        # Rendered first: afterwards there is no member to address.
        farewell = pages.render("withdrawn")
        erasure.withdraw(member, by=member)
        return farewell
    if wish == "name":
        erasure.erase_name(member, by=member)
    return pages.render("erase", is_erased=wish == "name")


@for_leads
def on_request(request: HttpRequest, lead: Membership, member_id: int) -> HttpResponse:
    member = get_object_or_404(lead.project.members, pk=member_id, role=Role.INFORMANT)
    match _confirmed_wish(request):
        case "name":
            erasure.erase_name(member, by=lead)
            messages.success(request, "Their name is erased. Their answers stay.")
            return redirect("person", lead.project_id, member.pk)
        case "answers":
            erasure.withdraw(member, by=lead)
            messages.success(request, "They and their answers are deleted.")
            return redirect("people", lead.project_id)
    return render(request, "people/erase.html", {"project": lead.project, "member": member})


@for_leads
def delete_project(request: HttpRequest, lead: Membership) -> HttpResponse:
    project = lead.project
    is_posted = request.method == "POST"
    if is_posted and clean(request.POST.get("name", "")) == clean(project.name):
        erasure.delete_project(project)
        messages.success(request, f"{project.name} is deleted.")
        return redirect("home")
    context = {
        "project": project,
        "is_mistyped": is_posted,
        "names": project.pairs.count_names(),
        "people": project.members.count(),
    }
    return render(request, "projects/delete.html", context)


def _confirmed_wish(request: HttpRequest) -> str:
    return request.POST.get("erase", "") if request.POST.get("understood") else ""
