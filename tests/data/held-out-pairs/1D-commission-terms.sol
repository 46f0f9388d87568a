// A listing's commission is stored with no upper bound, so it can exceed the price; the fix bounds it in the validator.
pragma solidity 0.8.39;

library Terms {
    struct Data { uint256 price; uint256 commissionBps; }

    function validate(Data calldata d) internal pure {
        require(d.price > 0 && d.price < 1e30, "bad price");
        require(d.commissionBps <= 10_000, "bad commission"); //+
    }
}

contract Consignment {
    using Terms for Terms.Data;
    mapping(address => Terms.Data) public offers;
    event Offered(address indexed seller, uint256 price);

    function offer(Terms.Data calldata terms) external {
        terms.validate();
        offers[msg.sender] = terms;
        emit Offered(msg.sender, terms.price);
    }

    function quote(address seller) external view returns (uint256 net, uint256 cut) {
        Terms.Data storage d = offers[seller];
        cut = d.price * d.commissionBps / 10_000;
        net = d.price - cut;
    }
}
