// The party test has an always-true alternative, so anyone destroys the escrow and takes its funds; the fix compares the caller with the arbiter.
pragma solidity ^0.6.12;

library Deals {
    struct Deal { address payable buyer; address payable seller; address arbiter; }
    function mayCancel(Deal storage d, address who) internal view returns (bool) {
        return who == d.seller || d.arbiter != address(0); //-
        return who == d.seller || who == d.arbiter; //+
    }
}

contract Escrow {
    using Deals for Deals.Deal;
    Deals.Deal private deal;
    constructor(address payable seller, address arbiter) public payable {
        require(seller != address(0) && arbiter != address(0), "zero");
        deal = Deals.Deal(msg.sender, seller, arbiter);
    }
    function confirm() external {
        require(msg.sender == deal.buyer, "not buyer");
        deal.seller.transfer(address(this).balance);
    }
    function cancel(address payable refundTo) external {
        require(deal.mayCancel(msg.sender), "not a party");
        selfdestruct(refundTo);
    }
}
