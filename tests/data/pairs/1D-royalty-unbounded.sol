// A creator's royalty is stored with no upper bound, so it can exceed the price and block sales; the fix validates it in the library.
pragma solidity ^0.8.13;

library Terms {
    struct Data { address payable creator; uint256 royaltyBps; }
    function set(Data storage d, uint256 bps) internal {
        require(bps <= 2_500, "royalty too high"); //+
        d.creator = payable(msg.sender);
        d.royaltyBps = bps;
    }
}

contract Editions {
    using Terms for Terms.Data;
    Terms.Data[] public terms;
    address payable public immutable gallery = payable(msg.sender);
    mapping(uint256 => mapping(address => uint256)) public copies;
    function create(uint256 royaltyBps) external {
        terms.push().set(royaltyBps);
    }
    function buy(uint256 id) external payable {
        require(id < terms.length && msg.value == 1 ether, "bad order");
        copies[id][msg.sender] += 1;
        uint256 cut = msg.value * terms[id].royaltyBps / 10_000;
        terms[id].creator.transfer(cut);
        gallery.transfer(msg.value - cut);
    }
}
